"""What a language model adds to the concepts that the rules have found."""
