"""Results as HTML. Whatever a user typed passes through `tag` or `escape`."""
