import { mailto, parseScheme } from "urikit/schemes";

export function describe(input: string): string | number | null {
  const fields = parseScheme(input);
  // @ts-expect-error: only mailto has a subject
  fields.subject;
  switch (fields.scheme) {
    case "mailto":
      return mailto.format(fields);
    case "geo":
      return fields.latitude;
    case "https":
      return fields.port;
    case "ed2k":
      return fields.kind === "file" ? fields.size : fields.host;
    default:
      return null;
  }
}

// @ts-expect-error: recipients are a list
mailto.format({ to: "a@example.com" });
