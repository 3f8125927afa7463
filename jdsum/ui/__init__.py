"""The Gradio page: a file for each tab, and the HTML that they show in `render`."""
