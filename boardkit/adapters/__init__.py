"""Any game for PettingZoo and OpenSpiel."""
