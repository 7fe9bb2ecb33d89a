//! opencode checks no answer, and takes anything but the exact "No" as approval of a plan.

use loopbell_model::{Code, Problem, Question};
use loopbell_settings::problem;

/// One or more answers for every question, with each option spelled as opencode spells it.
pub fn checked(questions: &[Question], answers: Vec<Vec<String>>) -> Result<Vec<Vec<String>>, Problem> {
    let is_blank = |given: &Vec<String>| given.is_empty() || given.iter().any(|answer| answer.trim().is_empty());
    if answers.len() != questions.len() || answers.iter().any(is_blank) {
        return Err(problem!(Code::Usage, "answer-count", questions = questions.len()));
    }
    let check = |(question, given): (&Question, Vec<String>)| {
        if given.len() > 1 && !question.multiple {
            return Err(problem!(Code::Usage, "answer-single", question = question.text.as_str()));
        }
        given.into_iter().map(|answer| spelled(question, answer)).collect()
    };
    questions.iter().zip(answers).map(check).collect()
}

fn spelled(question: &Question, answer: String) -> Result<String, Problem> {
    let labels = || question.options.iter().map(|option| option.label.as_str());
    let alike: Vec<_> = labels().filter(|label| label.trim().to_lowercase() == answer.trim().to_lowercase()).collect();
    match alike[..] {
        [label] => Ok(label.to_owned()),
        _ if question.custom || alike.contains(&answer.as_str()) => Ok(answer),
        _ => Err(problem!(
            Code::Usage,
            "answer-unknown",
            answer = answer,
            options = labels().collect::<Vec<_>>().join(", ")
        )),
    }
}

#[cfg(test)]
mod tests {
    use loopbell_model::QuestionOption;

    use super::*;

    #[test]
    fn a_plan_takes_only_its_own_options_in_their_own_spelling() {
        let options =
            ["Yes", "No"].map(|label| QuestionOption { label: label.into(), description: String::new() }).into();
        let plan = [Question {
            header: String::new(),
            text: "Build?".into(),
            options,
            multiple: false,
            custom: false,
            plan: None,
        }];
        let answer = |given: &[&str]| checked(&plan, vec![given.iter().map(|word| word.to_string()).collect()]);
        assert_eq!(answer(&[" no"]), Ok(vec![vec!["No".to_owned()]]));
        for refused in [&["nope"][..], &[], &[""], &["No", "Yes"]] {
            assert_eq!(answer(refused).unwrap_err().code, Code::Usage);
        }
    }
}
