"""Read recipes as people write and send them: notes, Markdown, chats, copied pages and posts."""
