import { queryOptions } from "@tanstack/preact-query";
import { api, body } from "../api/client";

interface FactFilter {
  q: string;
  everyone: boolean;
  limit: number;
}

export const facts = (filter: FactFilter) =>
  queryOptions({
    queryKey: ["memory", "facts", filter],
    queryFn: () => body(api.GET("/api/facts", { params: { query: { ...filter, history: true } } })),
  });

export const records = (q: string) =>
  queryOptions({
    queryKey: ["memory", "search", q],
    async queryFn({ signal }) {
      const params = { query: { q, k: 20, scope: "memories" as const } };
      const found = await body(api.GET("/api/search", { params, signal }));
      return { ...found, results: found.results.filter((hit) => "item" in hit) };
    },
  });

export const record = (memory_id: string, space: string) =>
  queryOptions({
    queryKey: ["memory", "record", space, memory_id],
    queryFn: () =>
      body(
        api.GET("/api/memories/{memory_id}", { params: { path: { memory_id }, query: { space } } }),
      ),
  });

export const owner = queryOptions({
  queryKey: ["memory", "owner"],
  queryFn: () => body(api.GET("/api/owner")),
});
