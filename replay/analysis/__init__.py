"""Studies of a log: win chances, reviews, playtests, dice and standings."""
