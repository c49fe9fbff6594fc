// Numbers and dates as a reader would say them. Each is rounded here, and nowhere before.

const COUNT = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en-GB", { month: "short", year: "numeric", timeZone: "UTC" });

const thousands = (n) => COUNT.format(n);
const counted = (n, noun) => `${thousands(n)} ${noun}${n === 1 ? "" : "s"}`;
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const decimal = (value, digits) => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−");
const day = (iso) => (iso.length > "2001-06".length ? DAY : MONTH).format(new Date(iso));

/** Never 100% for nearly all, nor 0% for nearly none. */
function percent(share) {
  if (share > 0.999 && share < 1) return ">99.9%";
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(1)}%`;
}

/** An estimated chance is never quite a certainty, even where a float has no digits left. */
const chance = (share) => percent(Math.min(Math.max(share, 0.0001), 0.9999));
