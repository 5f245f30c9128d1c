"""What runs in the child process: preparing a program, and the engines that run it."""
