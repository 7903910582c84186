/** The API's messages in JSON, from the types that `buf generate` writes. A zero value may be there or be left out. */

import type * as advisor from "niwashi/v1/advisor_pb";
import type * as common from "niwashi/v1/common_pb";
import type * as explanation from "niwashi/v1/explanation_pb";
import type * as matches from "niwashi/v1/matches_pb";
import type * as referee from "niwashi/v1/referee_pb";
import type * as review from "niwashi/v1/review_pb";

/** A message whose floats are all numbers: the server sends no infinity and no NaN. */
type Finite<T> = T extends "NaN" | "Infinity" | "-Infinity"
  ? never
  : T extends object
    ? { [Field in keyof T]: Finite<T[Field]> }
    : T;

export type Advice = Finite<advisor.AdviceJson>;
export type Candidate = Finite<advisor.CandidateJson>;
export type Plan = Finite<explanation.PlanJson>;
export type Reason = Finite<explanation.ReasonJson>;
export type Belief = Finite<advisor.BeliefJson>;
export type Card = common.CardJson;
export type ChancePicker = common.ChancePickerJson;
export type DeckFile = common.DeckFileJson;
export type Description = Finite<common.DescriptionJson>;
export type Effect = common.EffectJson;
export type Move = common.MoveJson;
export type Position = common.PositionJson;
export type Snapshot = common.SnapshotJson;
export type Match = Finite<matches.MatchJson>;
export type MatchEvent = Finite<matches.MatchEventJson>;
export type SeatPlan = matches.SeatPlanJson;
export type TimeControl = matches.TimeControlJson;
export type Checked = Finite<referee.CheckPositionResponseJson>;
export type PositionFault = referee.PositionFaultJson;
export type RecordEvent = referee.RecordEventJson;
export type Fault = referee.FaultJson;
export type Game = referee.GameJson;
export type TableOption = referee.TableOptionJson;
export type Judgement = Finite<review.JudgementJson>;
export type Review = Finite<review.ReviewJson>;
export type ReviewBoard = Finite<review.ReviewBoardJson>;
export type ReviewStep = Finite<review.ReviewStepJson>;
export type SeatReview = Finite<review.SeatReviewJson>;

/** Whose eyes a match is seen through. It has one of the two. */
export type Viewer = Pick<matches.GetMatchRequestJson, "seatToken" | "matchId">;

/** Each call that the page makes, with its request and its response. */
export type Calls = Finite<{
  "RefereeService/ListGames": [referee.ListGamesRequestJson, referee.ListGamesResponseJson];
  "RefereeService/DescribePosition": [referee.DescribePositionRequestJson, referee.DescribePositionResponseJson];
  "RefereeService/ApplyMove": [referee.ApplyMoveRequestJson, referee.ApplyMoveResponseJson];
  "RefereeService/CheckPosition": [referee.CheckPositionRequestJson, referee.CheckPositionResponseJson];
  "RefereeService/DrawPosition": [referee.DrawPositionRequestJson, referee.DrawPositionResponseJson];
  "RefereeService/Adjudicate": [referee.AdjudicateRequestJson, referee.AdjudicateResponseJson];
  "MatchService/CreateMatch": [matches.CreateMatchRequestJson, matches.CreateMatchResponseJson];
  "MatchService/JoinMatch": [matches.JoinMatchRequestJson, matches.JoinMatchResponseJson];
  "MatchService/GetMatch": [matches.GetMatchRequestJson, matches.GetMatchResponseJson];
  "MatchService/ListEvents": [matches.ListEventsRequestJson, matches.ListEventsResponseJson];
  "MatchService/PlayMove": [matches.PlayMoveRequestJson, matches.PlayMoveResponseJson];
  "MatchService/TakeBack": [matches.TakeBackRequestJson, matches.TakeBackResponseJson];
  "MatchService/GetHint": [matches.GetHintRequestJson, matches.GetHintResponseJson];
  "MatchService/Resign": [matches.ResignRequestJson, matches.ResignResponseJson];
  "MatchService/HandSeatToAi": [matches.HandSeatToAiRequestJson, matches.HandSeatToAiResponseJson];
  "AdvisorService/Analyze": [advisor.AnalyzeRequestJson, advisor.AnalyzeResponseJson];
  "AdvisorService/ReviewGame": [review.ReviewGameRequestJson, review.ReviewGameResponseJson];
}>;
