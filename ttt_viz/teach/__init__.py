"""Ways to make students do the search themselves: practice, worksheets and the checker."""
