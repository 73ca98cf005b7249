"""The menu planner chooses dishes for meals. It works on arrays and uses no Django."""
