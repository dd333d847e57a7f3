"""What people do, and what that adds up to. Nothing here reads or writes a project's file."""
