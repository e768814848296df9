"""Views and events to text (Jinja) and pictures (Pillow)."""
