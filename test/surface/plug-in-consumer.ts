// Compiled, never run: the plug-ins fit the types of their hosts.
import MarkdownIt from "markdown-it";
import remarkParse from "remark-parse";
import { unified } from "unified";
import markdownItLinks from "urikit/markdown-it";
import remarkLinks from "urikit/remark";

new MarkdownIt().use(markdownItLinks).use(markdownItLinks, { domains: false });
unified().use(remarkParse).use(remarkLinks).use(remarkLinks, { domains: false });
unified().use([remarkParse, [remarkLinks, { emails: false }]]);

// @ts-expect-error: the options are checked
new MarkdownIt().use(markdownItLinks, { domains: "no" });
// @ts-expect-error: here too
unified().use(remarkLinks, { domains: "no" });
