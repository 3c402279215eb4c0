"""What the coach says under each rule set: one commentator to a file."""
