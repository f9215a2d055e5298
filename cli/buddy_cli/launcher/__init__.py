"""What `buddy up` runs: a broker and every service, each a supervised process of its own."""
