"""Posts that wait for delivery, and the time that they were held up."""
