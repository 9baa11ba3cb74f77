"""How a season's games end: results, rulings, no-shows, open play and exports."""
