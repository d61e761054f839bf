"""Full-screen passes."""
