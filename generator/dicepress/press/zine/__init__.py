"""The zine layout: pages that flow, and the files made from them."""
