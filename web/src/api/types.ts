/** Short names for the types that are generated from the gateway's OpenAPI document. */

import type { MethodResponse } from "openapi-fetch";
import type { api } from "./client";
import type { components, paths } from "./schema";

type Schemas = components["schemas"];

export type Annotation = Schemas["Annotation"];
export type Answer = Schemas["Answer"];
export type Assist = Schemas["Assist"];
export type Block = Schemas["Block"];
export type Bookmark = Schemas["Bookmark"];
export type Citation = Schemas["Citation"];
export type Concept = Schemas["Concept"];
export type ConceptLinks = Schemas["ConceptLinks"];
export type Correcting = Schemas["Correcting"];
export type Doc = Schemas["Document"];
export type Graph = Schemas["Graph"];
export type Happening = Schemas["Happening"];
type Found = MethodResponse<typeof api, "get", "/api/search">["results"][number];
export type Hit = Exclude<Found, { item: unknown }>;
export type MemoryHit = Extract<Found, { item: unknown }>;
export type Fact = Schemas["KnownFact"];
export type RecordRef = Schemas["RecordRef"];
export type Message = Schemas["Message"];
export type MindMap = Schemas["MindMap"];
export type Outline = MethodResponse<typeof api, "get", "/api/documents/{document_id}/outline">;
export type Page = Schemas["Page"];
export type Progress = Schemas["Progress"];
export type ReaderState = Schemas["ReaderState"];
export type Ref = Schemas["Ref"];
export type Round = Schemas["Round"];
export type Section = Schemas["Section"];
export type Signal = paths["/api/state"]["post"]["requestBody"]["content"]["application/json"];
export type Sitting = Schemas["Sitting"];
export type Standing = Schemas["Standing"];
export type Step = Schemas["Step"];
export type Timeline = Schemas["Timeline"];

export type Card = Schemas["Card"];
export type Due = Schemas["Due"];
export type Gap = Schemas["Gap"];
export type Review = Schemas["Review"];
export type Grade = Review["rating"];

export type Action = Schemas["Action"];
export type Comparison = Schemas["Comparison"];
export type Difference = Schemas["Difference"];
export type Pattern = Schemas["Pattern"];
export type Person = Schemas["Person"];
export type Projection = Schemas["Projection"];
export type Quoted = Citation | Schemas["RecordCitation"];
export type Rating = Schemas["Rating"];
export type RatingSignal = Rating["signals"][number];
export type Scenario = Schemas["Scenario"];
export type Series = Schemas["Series"];
export type StructuredReply = Schemas["StructuredReply"];
export type Summary = Schemas["Summary"];
export type Trait = Schemas["Trait"];
export type Result = Exclude<NonNullable<StructuredReply["results"]>[number], Summary>;
