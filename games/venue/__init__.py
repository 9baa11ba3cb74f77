"""What a host sets in the admin: the name, logo and banner, the site's own pages, and maintenance."""
