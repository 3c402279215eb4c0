"""The lab, where learners train, and the games that teach them."""
