"""The rules that give a back end the forms that it runs best."""
