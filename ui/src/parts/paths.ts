// The parts of a path in the workspace, which has `/` between its names on every system.

/** The workspace itself is the folder "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Only `.md` is left off a draft's name, so no two drafts look alike. */
export function labelOf(path: string): string {
  return nameOf(path).replace(/\.md$/, "");
}

export function join(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}
