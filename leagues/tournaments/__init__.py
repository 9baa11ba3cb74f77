"""Events of one sitting, which any member can host and which run themselves."""
