"""This package reads and writes recipe files, with one module for each format. It uses no Django."""
