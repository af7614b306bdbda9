/* global SwaggerUIBundle */
// With no validatorUrl, the page asks nothing of any other host.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", deepLinking: true, validatorUrl: null });
