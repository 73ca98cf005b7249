"""What is known of food and its language. This package does not use Django."""
