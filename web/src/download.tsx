import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";

import { respond } from "./api";
import { Tell } from "./live";

export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A link that saves an answer of the API, or says why it cannot. */
export function Download({ url, name, children }: { url: string; name: string; children: ComponentChildren }): VNode {
  const tell = useContext(Tell);
  const fetchAndSave = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      save(await (await respond(url)).blob(), name);
    } catch (error) {
      tell({ text: `The file was not saved: ${(error as Error).message}`, failed: true });
    }
  };
  return (
    <a class="tool" href={url} download={name} onClick={fetchAndSave}>
      {children}
    </a>
  );
}
