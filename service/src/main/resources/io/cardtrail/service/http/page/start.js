// With no validatorUrl, Swagger UI sends the description to no outside service.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#api", deepLinking: true, validatorUrl: null });
