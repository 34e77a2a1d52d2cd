"""Links that open a Table under given rules."""
