// The one way for a script to make a URL of Dobby's, which may be served under a path prefix.

const root = new URL(import.meta.url).pathname.replace(/\/static(\/v-[^/]+)?\/urls\.js$/, "");

export const url = (route) => root + route;
export const isUnderIngress = "ingress" in document.documentElement.dataset;
