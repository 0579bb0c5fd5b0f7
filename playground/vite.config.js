import { createHash } from "node:crypto";
import { report, reportPage } from "urikit/lists";
import { defineConfig } from "vite";

const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The overview's frame inherits the page's policy, which must allow its style sheet and the widths of its bars. */
const [, OVERVIEW_STYLE] = /<style>(.*)<\/style>/s.exec(reportPage(report([])));

/** Makes the page one file that opens from disk, under a policy that lets it load and send nothing. */
function inline(_, bundle) {
  const take = (extension) => {
    const name = Object.keys(bundle).find((key) => key.endsWith(extension));
    const { code, source } = bundle[name];
    delete bundle[name];
    return code ?? source;
  };
  // These would end the element, or change how HTML looks for its end.
  const script = take(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
  const style = take(".css");
  const styles = `style-src ${hashOf(style)} ${hashOf(OVERVIEW_STYLE)}; style-src-attr 'unsafe-inline'`;
  const policy = `default-src 'none'; img-src data:; script-src ${hashOf(script)}; ${styles}`;
  const page = bundle["index.html"];
  page.source = page.source
    .replace(/<script .*<\/script>|<link rel="stylesheet".*>/g, "")
    .replace(
      "</head>",
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style></head>`,
    )
    .replace("</body>", () => `<script type="module">${script}</script></body>`);
}

// Last of all, once Vite has filled in its placeholders for dynamic imports.
const singleFile = { name: "single-file", enforce: "post", generateBundle: { order: "post", handler: inline } };

export default defineConfig({
  plugins: [singleFile],
  build: {
    target: "esnext",
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output: { codeSplitting: false } },
  },
});
