"""What a client may ask for, whatever carries its request. An operation takes the Lanes and values, and gives JSON."""
