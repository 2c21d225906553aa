# Completion for fish. The program gives the candidates; app/usage/usage.h describes its answer.

function __mote_answer
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    command -q $program; and $program --complete $words[2..] "$typed" 2>/dev/null
end

function __mote_candidates
    set -l option (commandline --current-token --cut-at-cursor | string match --regex '^--[^=]*=')
    set -l answer (__mote_answer)
    string join \n -- "$option"$answer[2..]
    test "$answer[1]" = folders; and __fish_complete_directories
end

complete --command mote --no-files --arguments '(__mote_candidates)'
complete --command mote --force-files --condition 'contains files (__mote_answer)[1]'
