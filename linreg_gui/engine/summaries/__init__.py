"""What the plots and tables show of a fit and its runs."""
