// The token with which Jupyter tells its own pages' requests from another site's.

function xsrfToken() {
  return document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1];
}

// JupyterHub knows a Voilà page only by its cookies, and refuses even a GET without this header.
function xsrfHeaders() {
  const token = xsrfToken();
  return token ? { "X-XSRFToken": token } : {};
}
