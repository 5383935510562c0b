"""The game itself: state, parser, verbs and rules. It knows no sockets, SQL or model."""
