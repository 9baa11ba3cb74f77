"""What is printed or exported, laid out for its page."""
