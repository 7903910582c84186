// Plays a whole hosted match against the AI. It knows no rule: it picks among the legal moves that the server lists.
//
//   node play-match.js [HOST:PORT] [GAME]
//
// The match is told on standard error, and its record goes to standard output.
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";
import { getProtoPath } from "google-proto-files";

const [address = "localhost:50051", game = "takenoko"] = process.argv.slice(2);
const CALL_TIMEOUT_MS = 30_000;

// The API's own files, and Google's for the details of its errors.
const files = ["niwashi/v1/matches.proto", "google/rpc/status.proto", "google/rpc/error_details.proto"];
const definition = protoLoader.loadSync(files, {
  includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url)), dirname(getProtoPath())],
  enums: String,
  defaults: true,
});
const { MatchService } = grpc.loadPackageDefinition(definition).niwashi.v1;
const matches = new MatchService(address, grpc.credentials.createInsecure());

const metadata = new grpc.Metadata();
if (process.env.NIWASHI_API_KEY) metadata.set("authorization", `Bearer ${process.env.NIWASHI_API_KEY}`);

function call(method, request) {
  return promisify(matches[method]).call(matches, request, metadata, { deadline: Date.now() + CALL_TIMEOUT_MS });
}

// A failed call's details by their type, such as "google.rpc.ErrorInfo". A call that reached no server has none.
function detailsOf(error) {
  const [status] = error.metadata?.get("grpc-status-details-bin") ?? [];
  const details = {};
  for (const { type_url: url, value } of status ? definition["google.rpc.Status"].deserialize(status).details : []) {
    const type = url.split("/").at(-1);
    details[type] = definition[type]?.deserialize(value);
  }
  return details;
}

// Your bot goes here. `description.snapshot` is the table as this seat sees it.
function chooseMove(description) {
  return description.legalMoves[Math.floor(Math.random() * description.legalMoves.length)];
}

async function play() {
  const { access } = await call("createMatch", {
    game,
    seats: [
      { kind: "SEAT_KIND_CLIENT", name: "Node" },
      { kind: "SEAT_KIND_AI", level: 3 },
    ],
  });
  const { seatToken } = access[0];

  let answered = -1;
  for await (const { events, match } of matches.watchMatch({ seatToken })) {
    for (const { seat, move } of events) {
      if (move) console.error(`${seat || "*"} ${move.notation}`);
    }
    // There are legal moves only when this seat may move, and each point of the game is answered once.
    if (match.description.legalMoves.length > 0 && match.sequence > answered) {
      answered = match.sequence;
      await call("playMove", { seatToken, sequence: match.sequence, move: chooseMove(match.description) });
    }
  }

  const { match, record } = await call("getMatch", { seatToken });
  console.error(`Scores: ${match.description.scores.join(", ")}. Winner: seat ${match.description.winners.join(", ")}.`);
  process.stdout.write(record);
}

try {
  await play();
} catch (error) {
  const { "google.rpc.ErrorInfo": info, "google.rpc.BadRequest": bad } = detailsOf(error);
  console.error(error.message);
  if (info) console.error(`Reason: ${info.reason}. Request: ${error.metadata.get("x-request-id")}.`);
  for (const { field } of bad?.fieldViolations ?? []) console.error(`Wrong field: ${field}.`);
  process.exitCode = 1;
} finally {
  matches.close();
}
