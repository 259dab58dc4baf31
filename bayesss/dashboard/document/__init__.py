"""What a browser tab holds, and how an action changes it."""
