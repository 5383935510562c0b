"""Commands in Chinese, which is written without spaces. They fill the same verbs and slots as English ones."""
