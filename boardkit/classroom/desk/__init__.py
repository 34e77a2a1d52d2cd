"""The teacher's desk: a page with a tab for each job."""
