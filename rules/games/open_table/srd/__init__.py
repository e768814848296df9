"""The monsters, spells and conditions of the SRD 5.1."""
