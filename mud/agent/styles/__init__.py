"""The ways to ask a model for tool calls. The loop is the same for all."""

from mud.agent.styles.base import Style
from mud.agent.styles.json_commands import JsonCommand, JsonStyle
from mud.agent.styles.tool_calls import ToolsStyle
from mud.agent.styles.xml_calls import XmlStyle

__all__ = ["JsonCommand", "JsonStyle", "Style", "ToolsStyle", "XmlStyle"]
