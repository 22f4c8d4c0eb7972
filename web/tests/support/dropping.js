/** `files` has each name with its text or its bytes. */
export function dropFiles(page, files) {
  const drop = (entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(drop, Object.entries(files).map(([name, body]) => [name, [...Buffer.from(body)]]));
}
