"""What messengers and search engines are told of the site's pages."""
