// Patterns that recognise each kind of log. They are kept apart from the readers, so that only the needed reader is
// loaded.

export const ACCESS_LINE = / \[\d\d\/\w{3}\/\d{4}[\d:. +-]{9,19}\] "/;
export const CRAWL_LINE = /^\S{17,32} +-?\d+ +[\d-]+ \S/;
export const W3C_LINE = /^#Fields:/i;

const TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,18}Z`;
const BALANCER = `${TIME} [^ ]{1,256} (?:[^ "]{1,64} ){9}"`;
export const ELB_LINE = new RegExp(`^${BALANCER}`);
export const ALB_LINE = new RegExp(`^[a-z\\d]{2,8} ${BALANCER}`);

/** What `docker logs -t` adds. It always has nine decimals, unlike the times of ELB and crawl.log. */
export const DOCKER_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}Z `;
/** Depending on its version, Docker Compose resets the colour before or after the last space. */
export const COLOURED_SERVICE = String.raw`\x1B\[[\d;]{1,16}m[\w.-]{1,128} {1,64}\|(?:\x1B\[0m | \x1B\[0m)`;

// The time, host and tag of syslog (RFC 3164 §4.1), the start of RFC 5424's header, or a service of Compose.
const SYSLOG_TIME = String.raw`(?:[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d|\d{4}-\d\d-\d\dT[\d:.+Z-]{8,24})`;
const PREFIX = String.raw`(?:(?:<\d{1,3}>)?${SYSLOG_TIME} (?:[^ ]{1,255} )?[^ ]{1,64}: |<\d{1,3}>1 |[\w.-]{1,128} {1,64}\| |${COLOURED_SERVICE}|${DOCKER_TIME})`;
export const PREFIXED_LINE = new RegExp(`^${PREFIX}`);
export const JSON_LINE = new RegExp(`^${PREFIX}(?:[^"{]{0,256} )?\\{ ?"`);
