"""Labels, spreadsheets, recordings and batch measuring."""
