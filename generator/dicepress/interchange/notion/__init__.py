"""What is particular to the folders that Notion exports as Markdown or HTML, with CSV."""
