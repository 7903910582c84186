"""What is good in The Gardens."""
