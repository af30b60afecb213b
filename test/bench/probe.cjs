// Loaded into the server, to answer a message with its memory in bytes.
process.on('message', () => {
  globalThis.gc?.();
  process.send({ peak: process.resourceUsage().maxRSS * 1024, heap: process.memoryUsage().heapUsed });
});
