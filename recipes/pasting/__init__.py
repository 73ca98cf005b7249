"""Turn pasted text, a link or pictures into drafts for the editor, and keep the original with each recipe."""
