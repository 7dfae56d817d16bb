/** When two addresses are one page. */

/** The parameters by which apps, Storybook among them, choose a page. Others hold a page's state. */
const NAMES_PAGE = /^(p|page|path|route|view|screen|action|controller|module|id|[^=]+(Id|[_-]id))=/;

/** An address without a fragment that only scrolls. One that a router reads stays. */
export function addressOf(url: string): string {
  return url.replace(/#(?![/!]).*$/, "");
}

/** The page that edits, threads and the selection belong to: the address without a search, a filter or the like. */
export function routeOf(url: string): string {
  return addressOf(url).replace(/\?([^#]*)/g, (_, query: string) => {
    const naming = query.split("&").filter((pair) => NAMES_PAGE.test(pair));
    return naming.length > 0 ? `?${naming.sort().join("&")}` : "";
  });
}
