// The search reads a leading dash as "leave this word out", so a flag such as --llm-url would find nothing.
{
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const isQuery = typeof message?.data === "string";
    send.call(this, isQuery ? { ...message, data: message.data.replaceAll("-", " ").trim() } : message);
  };
}
