// Fetches the game's large parts. They are gzip files, as not every host compresses.

/** Given each part's size by name, resolves to each part's unpacked Blob by name. */
export async function download(sizes, onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Error(sentence("This browser is too old for it."));
  }
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => onProgress((received += bytes), total);
  const parts = Object.keys(sizes).map(async (name) => [name, await fetchPart(name, count)]);
  return Object.fromEntries(await Promise.all(parts));
}

async function fetchPart(name, count) {
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(new URL(`${name}.bin`, import.meta.url));
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    const unpacked = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked).blob();
  } catch (cause) {
    const file = `${name}.bin`;
    const message = sentence("{file} did not arrive whole. Check your connection.", { file });
    throw new Error(message, { cause });
  }
}
